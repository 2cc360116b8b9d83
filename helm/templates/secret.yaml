{{- if not .Values.secrets.existingSecret }}
{{- $name := print (include "wardroom.name" .) "-secrets" }}
{{- $kept := (lookup "v1" "Secret" .Release.Namespace $name).data | default dict }}
{{- $keys := list }}
{{- range .Files.Get "secrets.yaml" | fromYaml }}
{{- $keys = concat $keys . }}
{{- end }}
apiVersion: v1
kind: Secret
metadata:
  {{- include "wardroom.metadata" (list . "secrets") | nindent 2 }}
  annotations:
    # The volumes outlive an uninstall, and what they hold cannot be read without these.
    helm.sh/resource-policy: keep
data:
  {{- range uniq $keys | sortAlpha }}
  {{ . }}: {{ get $kept . | default (randAlphaNum 48 | b64enc) | quote }}
  {{- end }}
{{- end }}
