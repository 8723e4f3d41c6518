# Three nodes behind an ingress. Bring a PostgreSQL and the secret "plaza": see docs/cluster.md.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: plaza
spec:
  replicas: 3
  strategy:
    rollingUpdate: { maxSurge: 1, maxUnavailable: 0 }
  selector:
    matchLabels: { app: plaza }
  template:
    metadata:
      labels: { app: plaza }
    spec:
      # Enough to hand the rooms over, even while the database is slow to answer.
      terminationGracePeriodSeconds: 45
      automountServiceAccountToken: false
      enableServiceLinks: false
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: { app: plaza }
      containers:
        - name: plaza
          image: plaza # Where you have pushed docker/Dockerfile's image.
          ports:
            - { name: http, containerPort: 8080 }
          env:
            - { name: PLAZA_LOG_FORMAT, value: json }
            # The network of the ingress's pods, so that visitors' addresses are believed.
            - { name: PLAZA_LISTEN_PROXIES, value: 10.0.0.0/8 }
            - name: PLAZA_CLUSTER_ADVERTISE
              valueFrom:
                fieldRef: { fieldPath: status.podIP }
            - name: PLAZA_DATABASE_URL
              valueFrom:
                secretKeyRef: { name: plaza, key: database-url }
            - name: PLAZA_CLUSTER_SECRET
              valueFrom:
                secretKeyRef: { name: plaza, key: cluster-secret }
          startupProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 1
            failureThreshold: 120
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 2
            timeoutSeconds: 2
          # This doesn't depend on the database, whose absence must restart nothing.
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 10
            timeoutSeconds: 5
          lifecycle:
            # The ingress must stop sending newcomers before the node stops taking them.
            preStop:
              exec: { command: [sleep, "5"] }
          resources:
            requests: { cpu: "1", memory: 512Mi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: plaza
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app: plaza }
---
apiVersion: v1
kind: Service
metadata:
  name: plaza
spec:
  selector: { app: plaza }
  ports:
    - { name: http, port: 80, targetPort: http }
---
# It has no endpoints. The ingress sends it the paths that aren't for visitors.
apiVersion: v1
kind: Service
metadata:
  name: plaza-nowhere
spec:
  ports:
    - { name: http, port: 80 }
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: plaza
  annotations:
    # A room's players come to one node, which then claims it, so that few need a relay.
    nginx.ingress.kubernetes.io/upstream-hash-by: $arg_room
    nginx.ingress.kubernetes.io/proxy-read-timeout: "120"
    nginx.ingress.kubernetes.io/proxy-body-size: 32m
spec:
  ingressClassName: nginx
  rules:
    - host: plaza.example.org
      http:
        paths:
          - path: /cluster
            pathType: Prefix
            backend:
              service:
                name: plaza-nowhere
                port: { name: http }
          - path: /metrics
            pathType: Prefix
            backend:
              service:
                name: plaza-nowhere
                port: { name: http }
          - path: /
            pathType: Prefix
            backend:
              service:
                name: plaza
                port: { name: http }
