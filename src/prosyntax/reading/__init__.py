"""Users' files as they are really saved: text, tables, lists by id, and folders of them."""
