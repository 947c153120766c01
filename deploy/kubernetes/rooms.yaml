apiVersion: apps/v1
kind: Deployment
metadata:
  name: rooms
  labels: &labels
    app.kubernetes.io/component: rooms
spec:
  replicas: 2
  selector:
    matchLabels: *labels
  template:
    metadata:
      labels: *labels
    spec:
      # It commits and hands its shards over, and each call to a Redis in trouble can take 6 s.
      terminationGracePeriodSeconds: 30
      containers:
        - name: minedash
          command: [minedash, rooms]
          resources:
            requests: { cpu: 250m, memory: 192Mi }
            limits: { memory: 1Gi }
          env:
            - name: MINEDASH_REDIS_URL
              valueFrom:
                secretKeyRef: { name: servers, key: MINEDASH_REDIS_URL }
            - name: MINEDASH_SECRET
              valueFrom:
                secretKeyRef: { name: servers, key: MINEDASH_SECRET, optional: true }
          volumeMounts:
            - { name: tmp, mountPath: /tmp }
      volumes:
        # `minedash restore -` keeps its input here, to check all of it first.
        - name: tmp
          emptyDir: { sizeLimit: 2Gi }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: rooms
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/component: rooms
