"""The review and judgement types, text, languages and limits."""
