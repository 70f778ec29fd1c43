"""The most that one request may hold. Each is well above real use. The scraper limits HTML nesting."""

BODY_BYTES = 16 * 2**20
UPLOAD_BYTES = 512 * 2**20
PAGE_BYTES = 64 * 2**20
REVIEWS_PER_CALL = 10_000
BLOCKS_PER_PAGE = 1_000
URLS_PER_CALL = 500
TEXT_CHARACTERS = 50_000
BLOCK_CHARACTERS = 500_000
JSON_DEPTH = 200
