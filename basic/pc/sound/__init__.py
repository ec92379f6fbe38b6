"""The PC's speaker and the Tandy's sound chip."""
