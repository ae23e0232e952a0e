openshift_hosted_routers:
  - name: router
    namespace: default
    serviceaccount: router
    replicas: 2
    selector: node-role.kubernetes.io/infra=true
    ports: ["80:80", "443:443"]
    stats_port: 1936
    certificate: {certfile: ../tls/apps.crt, keyfile: ../tls/apps.key, cafile: ../tls/issuer.crt}
    edits:
      - action: append
        key: &env spec.template.spec.containers[0].env
        value: {name: ROUTE_LABELS, value: "exposure!=internal"}

  - name: router-internal
    namespace: default
    serviceaccount: router
    replicas: 2
    selector: node-role.kubernetes.io/infra=true
    ports: ["8080:8080", "8443:8443"]
    stats_port: 1937
    certificate: {certfile: ../tls/internal.crt, keyfile: ../tls/internal.key, cafile: ../tls/issuer.crt}
    edits:
      - {action: append, key: *env, value: {name: ROUTE_LABELS, value: exposure=internal}}
      # `ports` shapes only the Service. These four move the router itself.
      - {action: append, key: *env, value: {name: ROUTER_SERVICE_HTTP_PORT, value: "8080"}}
      - {action: append, key: *env, value: {name: ROUTER_SERVICE_HTTPS_PORT, value: "8443"}}
      - {action: append, key: *env, value: {name: ROUTER_SERVICE_SNI_PORT, value: "11444"}}
      - {action: append, key: *env, value: {name: ROUTER_SERVICE_NO_SNI_PORT, value: "11443"}}
