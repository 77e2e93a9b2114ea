"""A bot against many seeds. Each game has its own bot process, and each job a referee process."""
