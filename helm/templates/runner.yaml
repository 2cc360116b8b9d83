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
            {{- include "wardroom.mounts" . | nindent 12 }}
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
