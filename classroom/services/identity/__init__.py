"""Who is signed in: teachers' accounts, and children on tablets."""
