# present FILE tells a file that is missing from one that may not be seen.
present() {
  why=$(stat -L "$1" 2>&1 >/dev/null) && return
  case $why in
  *'No such file or directory') return 1 ;;
  *) fail "$why" ;;
  esac
}

# look NAME FILE says whether the file is there.
look() { if present "$2"; then answer "$1.present" yes; fi; }

# fetch NAME FILE sends where its links lead, and its content.
fetch() {
  answer "$1.target" "$(readlink -mn "$2" | base64 -w0)"
  present "$2" || return 0
  [ -f "$2" ] || fail "$2 is not a regular file"
  content=$(base64 -w0 "$2")
  answer "$1.present" yes
  answer "$1.content" "$content"
}

writable() { if [ -w "$1" ]; then answer writable yes; fi; }

# get URL asks this machine's own server, as the kubelet's probe does: its
# certificate does not name the loopback address, and nothing secret is sent.
get() { curl -q --silent --show-error --globoff --insecure --tlsv1.2 --noproxy '*' --max-time 5 "$1"; }

# release URL sends the version that would start next or, failing that, the one that runs.
release() {
  number='v\{0,1\}\([13]\.[0-9]\{1,\}\)'
  found=$(sed -n "s/^[ -]*image:.*:$number[^/]*\$/\1/p" /etc/origin/node/pods/apiserver.yaml 2>/dev/null) || :
  [ "$found" ] || found=$(sed -n "s/^IMAGE_VERSION=$number.*/\1/p" /etc/sysconfig/origin-master* /etc/sysconfig/atomic-openshift-master* 2>/dev/null) || :
  [ "$found" ] || found=$(timeout 30 openshift version 2>/dev/null | sed -n "s/^openshift $number.*/\1/p")
  [ "$found" ] || found=$(get "$1" 2>/dev/null | sed -n "s/.*\"gitVersion\": *\"$number.*/\1/p")
  answer release "$(printf '%s\n' "$found" | sort -V | tail -n 1)"
}

# restarted_since FILE says whether every master process is younger than the file.
restarted_since() {
  oldest=$(ps -e -o etimes= -o args= 2>/dev/null | sed -n 's/^ *\([0-9]*\) [^ ]*openshift start master.*/\1/p' | sort -n | tail -n 1)
  if [ "$oldest" ] && [ "$(($(date +%s) - oldest))" -gt "$(($(stat -c %Y "$1") + 1))" ]; then answer restarted yes; fi
}

has_command() { command -v "$1" >/dev/null; }

has_unit() { systemctl --quiet is-active "$1" 2>/dev/null || systemctl --quiet is-enabled "$1" 2>/dev/null; }
