// The shapes that cross a boundary: backend to extension, or one part of the extension to another.

/** A site.json of the scraper's: where things are on a site's pages. */
export interface Site {
  host: string;
  /** By language. Rules stored from an older backend have none. */
  wording?: Record<string, { see_more?: string }>;
  listing_path: string;
  search_path: string;
  search_result: string;
  /** For results whose link does not name the listing: the attribute that does, and the path before it. */
  result_id?: { attribute: string; path: string } | null;
  wall_path: string;
  wall: string;
  block: string;
  review_hint: string;
  badge_after: string;
  drop: string;
  keep_attributes: string[];
  facts: string[];
  state: { script: string; entries: Record<string, string[]> } | null;
}

declare global {
  var unshillLoader: unknown;
  var unshillRelay: unknown;
}

export interface Pairing {
  client: string;
  token: string;
  port: number;
  /** How Unshill is run on this computer. Only a store's build learns it at pairing. */
  command?: string;
}

export type Shade = "show" | "dim" | "hide";

export interface Stored {
  pairing: Pairing | null;
  sites: Record<string, Site>;
  shade: Shade;
  /** Whether AI-written reviews are shaded like flagged ones. */
  shadeAi: boolean;
  switchedOff: string[];
  /** Changes with every correction, so that other tabs ask again. */
  corrected: string;
}

export interface PageRequest {
  url: string;
  blocks: string[];
  facts: string[];
  state: object | null;
  /** The same reviews as before, sent only to bring their verdicts up to date. */
  again: boolean;
}

export interface Reason {
  code: string;
  text: string;
  leaning: "against" | "for" | "neutral";
  /** The same for the reviews of one ring or burst. */
  group: string | null;
}

export type Verdict = "likely_fake" | "suspicious" | "no_signs" | "not_judged";

export interface Judgement {
  verdict: Verdict;
  fake_probability: number | null;
  ai_probability: number | null;
  ai_written: boolean;
  reasons: Reason[];
  highlights: string[];
  engine: string;
  correction?: boolean | null;
}

export interface Review extends Judgement {
  id: string;
  excerpt: string;
  correction: boolean | null;
}

export interface Listing {
  id: string;
  site: string;
  name: string | null;
  average: number | null;
  rating_count: number | null;
}

export interface Summary {
  seen: number;
  judged: number;
  likely_fake: number;
  suspicious: number;
  fake_ratio: number | null;
  interval: [number, number] | null;
  grade: string | null;
  reviews_for_grade: number;
  finding: Reason;
  direction: "boosted" | "attacked" | null;
  read: number;
  ai_share: number | null;
  free_product_share: number | null;
  average_seen: number | null;
  average_adjusted: number | null;
  main_reasons: { code: string; text: string; count: number }[];
  context: Reason[];
}

export interface PageAnswer {
  listing: Listing;
  reviews: (Review | null)[];
  summary: Summary;
  loading: boolean;
  warning: string | null;
  private: boolean;
}

export interface Grade {
  grade: string | null;
  judged: number;
  flagged: number;
}

export interface Problem {
  code: "unpaired" | "offline" | "moved" | "blocked" | "stranger" | "versions" | "refused" | "failed";
  detail: string;
}

export type Reply<Value> = { value: Value; problem?: undefined } | { value?: undefined; problem: Problem };

export type PageStatus = "checking" | "off" | "unsupported" | "search" | "wall" | "noReviews" | "unreadable";

/** What a tab tells the popup. */
export interface Report {
  shop?: string;
  status?: PageStatus;
  problem?: Problem;
  answer?: PageAnswer;
}

/** What the background does on request: name to [argument, result]. */
export interface Requests {
  judge: [PageRequest, PageAnswer];
  correct: [{ listing: string; review: string; fake: boolean | null }, unknown];
  grades: [string[], (Grade | null)[]];
  toolbar: [{ flagged: number; trouble?: Problem["code"] | "unreadable" }, void];
  styles: [null, string];
  status: [null, void];
  openAdmin: [null, void];
  settleOffer: [{ client: string; port: number; accept: boolean }, void];
  ping: [null, { version: string; client: string | null }];
  pair: [Record<string, unknown>, "ok" | "refused" | "confirm"];
}
