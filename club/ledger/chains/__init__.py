"""The two hash chains as rows: each session's, and the club's. Every write goes through here."""
