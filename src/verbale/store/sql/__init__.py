"""Users' SQL, and the views that it reads."""
