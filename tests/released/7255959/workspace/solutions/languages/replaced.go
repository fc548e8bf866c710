echo 42 hello 100 readable
