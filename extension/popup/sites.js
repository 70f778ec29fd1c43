// Offers the named sites, and lists every site that is always on. Browsers take the request only from a page of ours.
import { fill, h } from "../shared/dom.js";
import { leaveFor } from "../shared/permission.js";
import { optionalSites } from "../shared/site.js";
import { load } from "../shared/storage.js";
import { say } from "../shared/strings.js";
import { allowSwitch } from "./controls.js";
import { frame } from "./frame.js";

const main = frame();

async function show() {
  const { sites, alwaysOn } = await load();
  const named = optionalSites(sites);
  const matches = named.flatMap(([, site]) => site.matches);
  const others = alwaysOn.filter((id) => !(id in sites));
  const click = () => chrome.permissions.request(leaveFor(matches));
  const focused = document.activeElement?.closest("label")?.textContent;
  fill(
    main,
    h(
      "section",
      { class: "card overview" },
      h("h2", {}, say("sitesTitle")),
      h("p", { class: "muted" }, say(named.length ? "sitesHelp" : "unpairedTitle")),
      named.some(([id]) => !alwaysOn.includes(id)) &&
        h("button", { type: "button", class: "button primary", click }, say("allowAll")),
      named.map(([id, site]) => allowSwitch(site.name, alwaysOn.includes(id), site.matches)),
      others.map((origin) => allowSwitch(new URL(origin).hostname, true, [origin])),
      h("p", { class: "muted" }, say("otherSitesHelp")),
    ),
  );
  [...main.querySelectorAll("label")].find((label) => label.textContent === focused)?.focus();
}

chrome.storage.local.onChanged.addListener(show);
show();
