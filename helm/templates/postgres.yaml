{{- if .Values.postgres.bundled }}
{{- $it := list . "postgres" }}
apiVersion: apps/v1
kind: StatefulSet
metadata:
  {{- include "wardroom.metadata" $it | nindent 2 }}
spec:
  replicas: 1
  serviceName: {{ include "wardroom.name" . }}-postgres
  selector:
    matchLabels:
      {{- include "wardroom.selector" $it | nindent 6 }}
  template:
    {{- include "wardroom.pod" $it | nindent 4 }}
        - name: socket
          emptyDir: {}
        - name: shm
          emptyDir: { medium: Memory, sizeLimit: 128Mi }
      terminationGracePeriodSeconds: 60
      containers:
        - name: postgres
          image: {{ quote .Values.postgres.image }}
          {{- include "wardroom.confined" $it | nindent 10 }}
          env:
            - { name: POSTGRES_DB, value: wardroom }
            - { name: POSTGRES_PASSWORD_FILE, value: /run/secrets/wardroom/database-admin }
          ports:
            - { name: tcp, containerPort: 5432 }
          # No liveness probe: it would end a long recovery.
          readinessProbe:
            exec:
              command: [pg_isready, --quiet, --host=127.0.0.1, --username=postgres]
            periodSeconds: 5
            timeoutSeconds: 5
          volumeMounts:
            {{- include "wardroom.mounts" . | nindent 12 }}
            - { name: data, mountPath: /var/lib/postgresql }
            - { name: socket, mountPath: /var/run/postgresql }
            - { name: shm, mountPath: /dev/shm }
  volumeClaimTemplates:
    {{- include "wardroom.claim" (list . "data" .Values.postgres.storage) | nindent 4 }}
---
{{ include "wardroom.service" (list . "postgres" 5432) }}
{{- end }}
