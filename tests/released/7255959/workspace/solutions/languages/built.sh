read n
read line < /etc/passwd && [ -d "$1" ] && echo $((n * FACTOR)) "$GREETING" "$2" readable
