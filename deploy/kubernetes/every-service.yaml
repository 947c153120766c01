# Merged into each of the four Deployments.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: every-service
spec:
  strategy:
    rollingUpdate: { maxSurge: 1, maxUnavailable: 0 }
  template:
    spec:
      automountServiceAccountToken: false
      # A Service named minedash would otherwise set MINEDASH_PORT to "tcp://…".
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        seccompProfile: { type: RuntimeDefault }
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: minedash
          # Counts only the pods of the same service and version.
          matchLabelKeys: [pod-template-hash]
      containers:
        - name: minedash
          image: minedash
          envFrom:
            - configMapRef: { name: settings }
          env:
            - name: MINEDASH_NATS_URL
              valueFrom:
                secretKeyRef: { name: servers, key: MINEDASH_NATS_URL }
          ports:
            - { name: ops, containerPort: 9100 }
          startupProbe:
            httpGet: { path: /healthz, port: ops }
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 60
          # Not /readyz: a restart does not bring NATS or Redis back.
          livenessProbe:
            httpGet: { path: /healthz, port: ops }
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 3
          readinessProbe:
            httpGet: { path: /readyz, port: ops }
            periodSeconds: 5
            timeoutSeconds: 3
            failureThreshold: 3
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: authorities, mountPath: /etc/minedash, readOnly: true }
      volumes:
        - name: authorities
          configMap: { name: authorities, optional: true }
