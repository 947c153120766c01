# The four services, for your own NATS and Redis. docs/operating/kubernetes.md says how to use it.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: minedash

labels:
  - pairs:
      app.kubernetes.io/name: minedash
    includeSelectors: true

resources:
  - namespace.yaml
  - gateway.yaml
  - rooms.yaml
  - boardgen.yaml
  - bots.yaml
  - network-policy.yaml

patches:
  - path: every-service.yaml
    target: { kind: Deployment }

configMapGenerator:
  - name: settings
    literals:
      - MINEDASH_OPS_HOST=0.0.0.0
      - MINEDASH_OPS_PORT=9100
      # The network policy lets only the ingress controller reach a gateway.
      - MINEDASH_TRUSTED_PROXIES=10.0.0.0/8,172.16.0.0/12,192.168.0.0/16,100.64.0.0/10,fc00::/7
