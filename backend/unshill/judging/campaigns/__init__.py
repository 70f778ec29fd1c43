"""The listing model: which reviews look like one campaign. docs/verdicts.md explains it."""
