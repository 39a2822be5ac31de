# Runs on a node under any sh. It is sent as one line in single quotes, through whatever the login
# shell is, so it must have no single quote, backslash or exclamation mark, and each line must end
# so that another can follow it. $1 is the command that serves the session.
exec 2>&1; command=$1;
limited="timeout 1800"; $limited true 2>/dev/null || limited=;
own=$(command -v heeler); sum=; [ -x "$own" ] && sum=$(sha256sum < "$own" 2>/dev/null);
reached=${SSH_CONNECTION#* * };
echo; echo "heeler-node hello $(uname -s),$(uname -m),${reached%% *},${sum%% *}";
size=$($limited head -n 1);
[ -n "$size" ] || exit 0;
if [ "$size" = 0 ]; then exec 3< "$own"; else
  placed=;
  for base in "$TMPDIR" /tmp /var/tmp "$XDG_RUNTIME_DIR" /dev/shm "$HOME"; do
    [ -d "$base" ] || continue;
    set -- $(df -Pk "$base" 2>/dev/null | tail -n 1);
    [ "$4" -lt $((size / 1024 + 1024)) ] 2>/dev/null && continue;
    file=$(mktemp "$base/heeler.XXXXXXXX" 2>/dev/null) || continue;
    # The test fails on a noexec mount. The file loses its name before it is filled, so no ending can leave it behind.
    if chmod 700 "$file" && "$file" 2>/dev/null; then exec 3< "$file" 4> "$file"; placed=yes; fi;
    rm -f "$file";
    [ -z "$placed" ] || break;
  done;
  [ -n "$placed" ] || { echo "heeler-node no-place"; exit 1; };
  echo "heeler-node send";
  $limited head -c "$size" >&4 || exit 1;
  exec 4>&-;
  [ "$(wc -c < /proc/$$/fd/3)" -eq "$size" ] || exit 1;
fi;
echo "heeler-node started";
exec /proc/$$/fd/3 "$command"
