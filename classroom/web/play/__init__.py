"""The play screen's page and API, for students' games and a teacher's own."""
