std = "luajit+love"
read_globals = { love = { fields = { arg = { other_fields = true } } } }
