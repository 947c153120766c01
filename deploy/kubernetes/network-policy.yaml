# What these do not allow is refused. A node's own probes always get through.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: every-service
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: minedash
  policyTypes: [Ingress, Egress]
  ingress:
    - from:
        - namespaceSelector:
            matchLabels:
              minedash/metrics: allowed
      ports:
        - { port: 9100 }
  egress:
    - ports: # NATS
        - { port: 4222 }
    - ports: # DNS
        - { port: 53, protocol: UDP }
        - { port: 53, protocol: TCP }
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: gateway
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/component: gateway
  policyTypes: [Ingress]
  ingress:
    - from:
        - namespaceSelector:
            matchLabels:
              minedash/players: allowed
      ports:
        - { port: 8080 }
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: rooms
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/component: rooms
  policyTypes: [Egress]
  egress:
    - ports: # Redis, and its sentinels
        - { port: 6379 }
        - { port: 26379 }
