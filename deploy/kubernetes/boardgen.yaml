apiVersion: apps/v1
kind: Deployment
metadata:
  name: boardgen
  labels: &labels
    app.kubernetes.io/component: boardgen
spec:
  replicas: 2
  selector:
    matchLabels: *labels
  template:
    metadata:
      labels: *labels
    spec:
      # It gives the work in hand 2 s to finish.
      terminationGracePeriodSeconds: 10
      containers:
        - name: minedash
          command: [minedash, boardgen]
          resources:
            requests: { cpu: 100m, memory: 192Mi }
            limits: { memory: 512Mi }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: boardgen
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/component: boardgen
