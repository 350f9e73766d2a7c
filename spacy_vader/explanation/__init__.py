"""The data that explains a score: each scored word, and the rules that changed its valence."""
