function(inventory)
  local servers = [inventory.hosts[name].vars { name: name } for name in inventory.groups.web];
  local address(server) = server.ansible_host + ':' + server.http_port;
  {
    'upstream.conf': std.lines(
      ['upstream shop {']
      + ['  server ' + address(server) + ' weight=' + server.weight + ';' for server in servers]
      + ['}']
    ),
    'prometheus/targets.yaml': [
      { targets: [address(server)], labels: { instance: server.name, stage: server.stage } }
      for server in servers
    ],
  }
