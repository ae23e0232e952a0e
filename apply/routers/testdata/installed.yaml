# A router as the 3.11 installer leaves it, with NAME for its name. Its Secret and
# its account come from the test.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: router-NAME-role}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "system:router"}
subjects: [{kind: ServiceAccount, name: router, namespace: default}]
---
apiVersion: v1
kind: Service
metadata:
  name: NAME
  namespace: default
  labels: {router: NAME}
  annotations:
    prometheus.openshift.io/username: admin
    prometheus.openshift.io/password: NEVER-PRINT-ME
    service.alpha.openshift.io/serving-cert-secret-name: router-metrics-tls
spec:
  selector: {router: NAME}
  ports:
  - {name: 80-tcp, port: 80, targetPort: 80}
  - {name: 443-tcp, port: 443, targetPort: 443}
  - {name: 1936-tcp, port: 1936, targetPort: 1936}
---
apiVersion: apps.openshift.io/v1
kind: DeploymentConfig
metadata:
  name: NAME
  namespace: default
  labels: {router: NAME}
spec:
  replicas: 1
  selector: {router: NAME}
  strategy:
    type: Rolling
    activeDeadlineSeconds: 21600
    resources: {}
    rollingParams: {maxUnavailable: 25%}
  triggers: [{type: ConfigChange}]
  template:
    metadata:
      labels: {router: NAME}
    spec:
      hostNetwork: true
      nodeSelector: {node-role.kubernetes.io/infra: "true"}
      serviceAccountName: router
      volumes:
      - {name: metrics-server-certificate, secret: {secretName: router-metrics-tls}}
      - {name: server-certificate, secret: {secretName: NAME-certs}}
      containers:
      - name: router
        image: quay.io/openshift/origin-haproxy-router:v3.11
        resources: {requests: {cpu: 100m, memory: 256Mi}}
        ports:
        - {containerPort: 80, hostPort: 80}
        - {containerPort: 443, hostPort: 443}
        - {containerPort: 1936, hostPort: 1936, name: stats}
        livenessProbe: {httpGet: {host: localhost, path: /healthz, port: 1936}, initialDelaySeconds: 10}
        readinessProbe: {httpGet: {host: localhost, path: healthz/ready, port: 1936}, initialDelaySeconds: 10}
        volumeMounts:
        - {name: metrics-server-certificate, mountPath: /etc/pki/tls/metrics/, readOnly: true}
        - {name: server-certificate, mountPath: /etc/pki/tls/private, readOnly: true}
        env:
        - {name: DEFAULT_CERTIFICATE_DIR, value: /etc/pki/tls/private}
        - {name: DEFAULT_CERTIFICATE_PATH, value: /etc/pki/tls/private/tls.crt}
        - {name: ROUTER_CIPHERS}
        - {name: ROUTER_EXTERNAL_HOST_INSECURE, value: "false"}
        - {name: ROUTER_EXTERNAL_HOST_PASSWORD}
        - {name: ROUTER_EXTERNAL_HOST_PRIVKEY, value: /etc/secret-volume/router.pem}
        - {name: ROUTER_LISTEN_ADDR, value: "0.0.0.0:1936"}
        - {name: ROUTER_METRICS_TLS_CERT_FILE, value: /etc/pki/tls/metrics/tls.crt}
        - {name: ROUTER_METRICS_TLS_KEY_FILE, value: /etc/pki/tls/metrics/tls.key}
        - {name: ROUTER_METRICS_TYPE, value: haproxy}
        - {name: ROUTER_SERVICE_HTTPS_PORT, value: "443"}
        - {name: ROUTER_SERVICE_HTTP_PORT, value: "80"}
        - {name: ROUTER_SERVICE_NAME, value: NAME}
        - {name: ROUTER_SERVICE_NAMESPACE, value: default}
        - {name: ROUTER_SUBDOMAIN}
        - {name: ROUTER_THREADS, value: "0"}
        - {name: STATS_PASSWORD, value: NEVER-PRINT-ME}
        - {name: STATS_PORT, value: "1936"}
        - {name: STATS_USERNAME, value: admin}
        - {name: EXTENDED_VALIDATION, value: "true"}
