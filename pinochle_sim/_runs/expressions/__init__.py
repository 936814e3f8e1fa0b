"""Reading and working out the expressions that a question may hold."""
