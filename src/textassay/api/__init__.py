"""Examine documents. The command, the page and users' programs all come through here."""
