"""What every part needs: errors, code pages, today's text, and pybasic's own messages."""
