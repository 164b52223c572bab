"""The generator of docs/scoreboard.md."""
