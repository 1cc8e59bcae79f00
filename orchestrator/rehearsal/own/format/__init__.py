"""What a rehearsal's file may say, and reading it with the line of each part."""
