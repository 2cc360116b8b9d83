{{- $prefix := include "wardroom.name" . }}
{{- $it := list . "runner" }}
apiVersion: apps/v1
kind: StatefulSet
metadata:
  {{- include "wardroom.metadata" $it | nindent 2 }}
spec:
  replicas: {{ .Values.runner.replicas }}
  serviceName: {{ $prefix }}-runner
  podManagementPolicy: Parallel
  selector:
    matchLabels:
      {{- include "wardroom.selector" $it | nindent 6 }}
  template:
    {{- include "wardroom.pod" $it | nindent 4 }}
        - name: own-secrets
          emptyDir: { medium: Memory }
      initContainers:
        # It holds the root of every runner's key, so it mounts nothing that an agent can write.
        - name: key
          {{- include "wardroom.image" (list . "tools") | nindent 10 }}
          {{- include "wardroom.confined" $it | nindent 10 }}
          command:
            - sh
            - -ec
            - |
              cp -f /secrets/broker-runner /secrets/metrics-token /own
              /opt/wardroom/deploy/runner-key.sh /secrets/runner-root-key "$WARDROOM_RUNNER_ID" /own
          env:
            - name: WARDROOM_RUNNER_ID
              valueFrom:
                fieldRef: { fieldPath: metadata.name }
          volumeMounts:
            - { name: secrets, mountPath: /secrets, readOnly: true }
            - { name: own-secrets, mountPath: /own }
      containers:
        - name: runner
          {{- include "wardroom.image" $it | nindent 10 }}
          {{- include "wardroom.confined" $it | nindent 10 }}
          {{- include "wardroom.probes" $it | nindent 10 }}
          env:
            {{- include "wardroom.broker" $it | nindent 12 }}
            - { name: WARDROOM_SESSION_URL, value: "http://{{ $prefix }}-session:8080" }
            - name: WARDROOM_RUNNER_ID
              valueFrom:
                fieldRef: { fieldPath: metadata.name }
            - { name: WARDROOM_RUNNER_NAME, value: $(WARDROOM_RUNNER_ID) }
            - { name: WARDROOM_RUNNER_URL, value: "http://$(WARDROOM_RUNNER_ID).{{ $prefix }}-runner:8080" }
            - { name: WARDROOM_RUNNER_STATE, value: /var/lib/wardroom/state }
            - { name: WARDROOM_RUNNER_HOME, value: /var/lib/wardroom/runner }
            - { name: WARDROOM_RUNNER_PROJECTS, value: /projects }
            - name: WARDROOM_RUNNER_SHELL_HINT
              value: kubectl exec -it -n {{ .Release.Namespace }} $(WARDROOM_RUNNER_ID) --
            - { name: HOME, value: /home/wardroom }
          volumeMounts:
            - { name: own-secrets, mountPath: /run/secrets/wardroom, readOnly: true }
            - { name: tmp, mountPath: /tmp }
            - { name: home, mountPath: /home/wardroom }
            - { name: data, mountPath: /var/lib/wardroom }
            - { name: projects, mountPath: /projects }
  volumeClaimTemplates:
    {{- range $name, $size := .Values.runner.storage }}
    {{- include "wardroom.claim" (list $ $name $size) | nindent 4 }}
    {{- end }}
---
{{ include "wardroom.service" (list . "runner" 8080) }}
  # A chat's requests go to the one runner that holds its files, which has a name from the moment that it registers.
  clusterIP: None
  publishNotReadyAddresses: true
