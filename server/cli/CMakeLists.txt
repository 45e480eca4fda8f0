# The `springberry` command.
