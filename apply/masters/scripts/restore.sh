# put_back FILE BEFORE [AFTER] undoes one write, given the digests from before
# and after it. It fails rather than undo a later change too.
put_back() {
  now=$(digest "$1")
  if [ "$now" = "$2" ]; then
    return
  elif [ "$now" != "${3:-$now}" ]; then
    printf '%s has changed again, and is left as it is\n' "$1" >&2
    return 1
  elif [ "$2" = absent ]; then
    rm -f "$1"
  else
    # A link needs no room, so it works on a full disk.
    { cp -a "$backup$1" "$1.stocktake-old" 2>/dev/null || ln -f "$backup$1" "$1.stocktake-old"; } && mv -f "$1.stocktake-old" "$1"
  fi
}
