"""Conversations: a reader for each kind of file, and the way from its turns to utterances."""
