"""Generates castles from the themes, monsters and floor designs of quests."""
