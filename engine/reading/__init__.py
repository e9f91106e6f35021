"""Text, chats and pictures in; rows out."""
