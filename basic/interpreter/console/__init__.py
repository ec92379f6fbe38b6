"""BASIC's own drivers for the screen: text, the editor, the key line and graphics."""
