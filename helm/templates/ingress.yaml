{{- if .Values.ingress.enabled }}
{{- $host := .Values.ingress.host | required "An Ingress needs ingress.host." | quote }}
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  {{- include "wardroom.metadata" (list . "gateway") | nindent 2 }}
  {{- with .Values.ingress.annotations }}
  annotations: {{ toJson . }}
  {{- end }}
spec:
  {{- with .Values.ingress.className }}
  ingressClassName: {{ quote . }}
  {{- end }}
  {{- with .Values.ingress.tlsSecret }}
  tls:
    - hosts: [{{ $host }}]
      secretName: {{ quote . }}
  {{- end }}
  rules:
    - host: {{ $host }}
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: {{ include "wardroom.name" . }}-gateway
                port: { name: http }
{{- end }}
