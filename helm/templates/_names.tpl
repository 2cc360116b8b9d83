{{/* Helpers that describe one component take (list $ NAME). */}}

{{/* Short enough for a StatefulSet's name with the longest suffix. */}}
{{- define "wardroom.name" -}}
{{ contains "wardroom" .Release.Name | ternary .Release.Name (print .Release.Name "-wardroom") | trunc 42 | trimSuffix "-" }}
{{- end }}

{{- define "wardroom.selector" -}}
app.kubernetes.io/name: wardroom
app.kubernetes.io/instance: {{ (first .).Release.Name | quote }}
app.kubernetes.io/component: {{ last . }}
{{- end }}

{{- define "wardroom.metadata" -}}
{{- $root := first . -}}
name: {{ include "wardroom.name" $root }}-{{ last . }}
namespace: {{ $root.Release.Namespace | quote }}
labels:
  {{- include "wardroom.selector" . | nindent 2 }}
  app.kubernetes.io/version: {{ $root.Chart.AppVersion | quote }}
  app.kubernetes.io/managed-by: {{ $root.Release.Service }}
{{- end }}

{{- define "wardroom.image" -}}
{{- $root := first . -}}
{{- $image := $root.Values.image -}}
image: {{ with $image.registry }}{{ trimSuffix "/" . }}/{{ end }}wardroom-{{ last . }}:{{ $image.tag | default $root.Chart.AppVersion }}
imagePullPolicy: {{ $image.pullPolicy }}
{{- end }}

{{- define "wardroom.publicUrl" -}}
{{- if .Values.publicUrl -}}
{{ trimSuffix "/" .Values.publicUrl }}
{{- else if .Values.ingress.enabled -}}
http{{ if .Values.ingress.tlsSecret }}s{{ end }}://{{ .Values.ingress.host }}
{{- else -}}
http://localhost:7420
{{- end }}
{{- end }}

{{/* The Secret that holds a key. Takes (list $ KEY). */}}
{{- define "wardroom.secretOf" -}}
{{- $root := first . -}}
{{- $all := $root.Values.secrets.existingSecret -}}
{{- if and (eq (last .) "database-admin") (not $root.Values.postgres.bundled) -}}
{{ $root.Values.postgres.external.existingSecret | default $all | required "An external PostgreSQL needs postgres.external.existingSecret, with the key database-admin." }}
{{- else if and (hasPrefix "broker-" (last .)) (not $root.Values.kafka.bundled) -}}
{{ $root.Values.kafka.external.existingSecret | default $all | required "An external Kafka needs kafka.external.existingSecret, with the broker- keys." }}
{{- else -}}
{{ $all | default (print (include "wardroom.name" $root) "-secrets") }}
{{- end }}
{{- end }}
