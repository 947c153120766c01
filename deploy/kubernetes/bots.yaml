apiVersion: apps/v1
kind: Deployment
metadata:
  name: bots
  labels: &labels
    app.kubernetes.io/component: bots
spec:
  replicas: 2
  selector:
    matchLabels: *labels
  template:
    metadata:
      labels: *labels
    spec:
      # It gives up its seats at once, for another replica to take.
      terminationGracePeriodSeconds: 10
      containers:
        - name: minedash
          command: [minedash, bots]
          resources:
            requests: { cpu: 100m, memory: 128Mi }
            limits: { memory: 512Mi }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: bots
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/component: bots
