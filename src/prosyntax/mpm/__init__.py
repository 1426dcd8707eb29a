"""The Masked Prosody Model: self-supervised learning on pitch, energy and voicing."""
