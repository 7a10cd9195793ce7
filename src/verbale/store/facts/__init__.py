"""What questions are answered from: imported facts and lessons, and the facts that a project has found itself."""
