"""The review and judgement types, text and limits."""
