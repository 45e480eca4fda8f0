# Servers that keep nothing on disk and share one PostgreSQL, and nginx in front of their web ports.
# docs/host/nomad.md explains it.
#
#     nomad job run -var name=game.example -var db=postgresql://springberry@db.example/game \
#         -var proxy_network=10.0.0.0/24 deploy/nomad/fleet.nomad.hcl

variable "name" {
  description = "The host name in invites and links. It has the address of every machine"
  type        = string
}

variable "db" {
  description = "A postgresql:// URL without its password"
  type        = string
}

variable "proxy_network" {
  description = "The machines' own network, from which servers believe X-Forwarded-For"
  type        = string
}

variable "servers" {
  description = "At most one runs on each machine, since an invite has one port"
  type        = number
  default     = 3
}

variable "proxies" {
  type    = number
  default = 3
}

variable "port" {
  type    = number
  default = 7777
}

variable "web_port" {
  type    = number
  default = 443
}

variable "advertise" {
  description = "Where players reach one machine, if not at the address that Nomad knows"
  type        = string
  default     = "$${NOMAD_IP_game}"
}

variable "user" {
  type    = string
  default = "springberry"
}

variable "settings" {
  description = "More settings, such as { world = \"/srv/my-world\" }"
  type        = map(string)
  default     = {}
}

variable "program" {
  type    = string
  default = "/usr/bin/springberry"
}

variable "nginx" {
  type    = string
  default = "/usr/sbin/nginx"
}

locals {
  url     = var.web_port == 443 ? "https://${var.name}" : "https://${var.name}:${var.web_port}"
  secrets = "nomad/jobs/springberry-fleet"
}

job "springberry-fleet" {
  # A server that is told to stop hands its sessions to the others, so one at a time ends no game.
  update {
    max_parallel     = 1
    min_healthy_time = "3s"
    healthy_deadline = "1m"
    auto_revert      = true
  }

  group "server" {
    count = var.servers

    network {
      port "game" {
        static = var.port
      }
      port "web" {}
      port "monitor" {}
    }

    restart {
      attempts = 10
      interval = "2m"
      delay    = "1s"
      mode     = "delay"
    }

    service {
      provider = "nomad"
      name     = "springberry-web"
      port     = "web"

      check {
        type     = "http"
        port     = "monitor"
        path     = "/readyz"
        interval = "2s"
        timeout  = "1s"
      }
    }

    service {
      provider = "nomad"
      name     = "springberry-metrics"
      port     = "monitor"

      # A database outage makes every server unready, but only a stuck one is helped by a restart.
      check {
        type     = "http"
        path     = "/healthz"
        interval = "5s"
        timeout  = "2s"

        check_restart {
          limit = 3
          grace = "30s"
        }
      }
    }

    task "server" {
      driver       = "raw_exec"
      user         = var.user
      kill_signal  = "SIGTERM"
      kill_timeout = "20s"

      template {
        destination = "secrets/environment"
        env         = true
        perms       = "600"
        data        = <<-END
          {{ with nomadVar "${local.secrets}/server" }}
          FLEET_KEY={{ .key.Value | trimSpace | toJSON }}
          {{ with .db_password }}PGPASSWORD={{ .Value | toJSON }}{{ end }}
          {{ end }}
        END
      }

      # The key's file must be the user's alone, and a template's would be the agent's. The folder
      # `secrets` is in memory.
      config {
        command = "/bin/sh"
        args = concat([
          "-ec", "umask 077; printenv FLEET_KEY >secrets/key; unset FLEET_KEY; exec \"$@\"", "sh",
          var.program, "serve",
          "--db", var.db,
          "--key", "secrets/key",
          "--listen", "${NOMAD_ADDR_game}",
          "--public-address", var.name,
          "--advertise-address", var.advertise,
          "--web", "${NOMAD_ADDR_web}",
          "--web-proxy", var.proxy_network,
          "--public-url", local.url,
          "--advertise-url", "${local.url}/s/${NOMAD_ALLOC_ID}",
          "--monitor", "${NOMAD_ADDR_monitor}",
        ], [for key, value in var.settings : "--${key}=${value}"])
      }

      resources {
        cpu    = 1000
        memory = 512 # 256 of it for the events of clients that fall behind
      }
    }
  }

  group "proxy" {
    count = var.proxies

    network {
      port "https" {
        static = var.web_port
      }
    }

    task "nginx" {
      driver = "raw_exec"

      template {
        destination   = "secrets/tls.pem"
        perms         = "600"
        change_mode   = "signal"
        change_signal = "SIGHUP"
        data          = <<-END
          {{ with nomadVar "${local.secrets}/proxy" }}{{ .certificate }}
          {{ .key }}{{ end }}
        END
      }

      # A reload leaves open WebSockets with the old workers.
      template {
        destination   = "local/nginx.conf"
        change_mode   = "signal"
        change_signal = "SIGHUP"
        splay         = "0s"
        wait {
          min = "100ms"
          max = "500ms"
        }
        data = <<-END
          daemon off;
          pid nginx.pid;
          worker_processes auto;
          worker_rlimit_nofile 16384;
          events { worker_connections 16384; }
          http {
              access_log off;
              client_body_temp_path temp;
              proxy_temp_path temp;
              fastcgi_temp_path temp;
              scgi_temp_path temp;
              uwsgi_temp_path temp;
              proxy_max_temp_file_size 0;

              upstream any {
                  {{- range nomadService "springberry-web" }}
                  server {{ .Address }}:{{ .Port }};
                  {{- else }}
                  server 127.0.0.1 down;
                  {{- end }}
              }

              server {
                  listen {{ env "NOMAD_ADDR_https" }} ssl;
                  ssl_protocols TLSv1.2 TLSv1.3;
                  ssl_certificate {{ env "NOMAD_SECRETS_DIR" }}/tls.pem;
                  ssl_certificate_key {{ env "NOMAD_SECRETS_DIR" }}/tls.pem;
                  proxy_http_version 1.1;
                  proxy_connect_timeout 1s;
                  proxy_read_timeout 15s; # a server pings every 5
                  proxy_set_header Upgrade $http_upgrade;
                  proxy_set_header Connection upgrade;
                  proxy_set_header Host $http_host;
                  proxy_set_header X-Forwarded-Host "";
                  proxy_set_header X-Forwarded-For $remote_addr;

                  location / { proxy_pass http://any; }
                  location /s/ { return 502; }
                  {{- range nomadService "springberry-web" }}
                  location /s/{{ .AllocID }}/ { proxy_pass http://{{ .Address }}:{{ .Port }}/; }
                  {{- end }}
              }
          }
        END
      }

      config {
        command = var.nginx
        args    = ["-p", "${NOMAD_TASK_DIR}", "-c", "nginx.conf", "-e", "stderr"]
      }

      resources {
        cpu    = 200
        memory = 128
      }
    }
  }
}
