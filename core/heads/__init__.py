"""What a lead does with heads: tune, check, add, approve and roll back."""
