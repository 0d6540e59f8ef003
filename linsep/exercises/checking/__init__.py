"""How an answer is checked. Nothing here knows a topic."""
