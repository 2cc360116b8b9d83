{{- define "wardroom.database" -}}
- name: WARDROOM_DATABASE_URL
{{- if .Values.postgres.bundled }}
  value: jdbc:postgresql://{{ include "wardroom.name" . }}-postgres:5432/wardroom
{{- else }}
  value: {{ .Values.postgres.external.url | required "An external PostgreSQL needs postgres.external.url." | quote }}
{{- end }}
{{- end }}

{{/* Takes (list $ USER). */}}
{{- define "wardroom.broker" -}}
{{- $kafka := (first .).Values.kafka -}}
- { name: WARDROOM_BROKER_USER, value: {{ last . }} }
{{- if $kafka.bundled }}
- { name: WARDROOM_BROKER_ADDRESS, value: "{{ include "wardroom.name" (first .) }}-kafka:9092" }
{{- else }}
- { name: WARDROOM_BROKER_ADDRESS, value: {{ $kafka.external.address | required "An external Kafka needs kafka.external.address." | quote }} }
- { name: WARDROOM_BROKER_PROTOCOL, value: {{ $kafka.external.protocol }} }
- { name: WARDROOM_BROKER_MECHANISM, value: {{ $kafka.external.mechanism }} }
{{- end }}
{{- end }}
