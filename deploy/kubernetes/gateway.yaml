apiVersion: apps/v1
kind: Deployment
metadata:
  name: gateway
  labels: &labels
    app.kubernetes.io/component: gateway
spec:
  replicas: 2
  selector:
    matchLabels: *labels
  template:
    metadata:
      labels: *labels
    spec:
      # The 5 s below, then up to 2 s for requests in hand. Players move to another gateway.
      terminationGracePeriodSeconds: 15
      containers:
        - name: minedash
          command: [minedash, gateway]
          resources:
            requests: { cpu: 250m, memory: 192Mi }
            limits: { memory: 1Gi }
          ports:
            - { name: http, containerPort: 8080 }
          lifecycle:
            # A gateway stops listening at SIGTERM, so let the ingress controller forget it first.
            preStop:
              sleep: { seconds: 5 }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: gateway
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/component: gateway
---
apiVersion: v1
kind: Service
metadata:
  name: gateway
spec:
  selector:
    app.kubernetes.io/component: gateway
  ports:
    - { name: http, port: 80, targetPort: http }
