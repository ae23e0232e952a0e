answer nodename "$(uname -n)"
answer fqdn "$(hostname -f 2>/dev/null || uname -n)"
# The question that Ansible puts to the routing table. No packet is sent.
route=$(ip -4 route get 8.8.8.8 2>/dev/null | head -n 1)
answer address "$(printf '%s\n' "$route" | sed -n 's/.* src \([^ ]*\).*/\1/p')"
answer interface "$(printf '%s\n' "$route" | sed -n 's/.* dev \([^ ]*\).*/\1/p')"
if [ -e /run/ostree-booted ]; then answer packages atomic_container; else answer packages yum; fi
