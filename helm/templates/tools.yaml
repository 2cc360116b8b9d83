{{- $it := list . "tools" }}
{{- $runner := printf "%s-runner-%d" (include "wardroom.name" .) (int .Values.tools.runner) }}
{{- $mountsRunner := not (kindIs "invalid" .Values.tools.runner) }}
{{- define "wardroom.tools" -}}
{{- $it := list . "tools" -}}
{{ include "wardroom.image" $it }}
{{ include "wardroom.confined" $it }}
workingDir: /tmp
env:
  {{- include "wardroom.database" . | nindent 2 }}
  {{- if not .Values.postgres.bundled }}
  - { name: WARDROOM_DATABASE_ADMIN, value: {{ quote .Values.postgres.external.admin }} }
  {{- end }}
  {{- include "wardroom.broker" (list . "admin") | nindent 2 }}
  - { name: WARDROOM_URL, value: "http://{{ include "wardroom.name" . }}-gateway:8080" }
{{- end }}
# Provisions at each start, then waits for `kubectl exec`. A post-install hook would never run under --wait.
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "wardroom.metadata" $it | nindent 2 }}
spec:
  replicas: 1
  strategy: { type: Recreate }
  selector:
    matchLabels:
      {{- include "wardroom.selector" $it | nindent 6 }}
  template:
    {{- include "wardroom.pod" $it | nindent 4 }}
      {{- if $mountsRunner }}
        {{- range list "home" "data" }}
        - name: {{ . }}
          persistentVolumeClaim: { claimName: {{ . }}-{{ $runner }} }
        {{- end }}
      affinity:
        podAffinity:
          # Preferred, because a restore runs while the runner is stopped.
          preferredDuringSchedulingIgnoredDuringExecution:
            - weight: 100
              podAffinityTerm:
                topologyKey: kubernetes.io/hostname
                labelSelector:
                  matchLabels: { statefulset.kubernetes.io/pod-name: {{ $runner }} }
      {{- end }}
      initContainers:
        - name: provision
          args: [provision]
          {{- include "wardroom.tools" . | nindent 10 }}
          volumeMounts:
            {{- include "wardroom.mounts" . | nindent 12 }}
      containers:
        - name: tools
          command: [tini, --, sleep, infinity]
          {{- include "wardroom.tools" . | nindent 10 }}
            - { name: WARDROOM_RUNNER_ID, value: {{ $runner }} }
            {{- if $mountsRunner }}
            - { name: WARDROOM_RUNNER_STATE, value: /var/lib/wardroom/state }
            - { name: WARDROOM_RUNNER_HOME, value: /var/lib/wardroom/runner }
            - { name: WARDROOM_RUNNER_USER_HOME, value: /mnt/runner-home }
            {{- end }}
          volumeMounts:
            {{- include "wardroom.mounts" . | nindent 12 }}
            {{- if $mountsRunner }}
            - { name: data, mountPath: /var/lib/wardroom }
            - { name: home, mountPath: /mnt/runner-home }
            {{- end }}
