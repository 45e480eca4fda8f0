# N shards, each one server with its own port and database. docs/host/fleet.md explains it.
#
#     nomad job run -var shards=4 deploy/nomad/springberry.nomad.hcl

variable "shards" {
  type    = number
  default = 2
}

variable "first_port" {
  description = "Shard i listens on this UDP port plus i"
  type        = number
  default     = 7777
}

variable "nodes" {
  description = "Machines by name. Shard i stays on number i modulo their count, with its database"
  type        = list(string)
  default     = []
}

variable "data" {
  description = "A folder on each machine that outlives allocations"
  type        = string
  default     = "/var/lib/springberry"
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

# Nomad updates all of a job's groups at once, so upgrade.sh raises `upgraded` a shard at a time.
variable "next_program" {
  type    = string
  default = ""
}

variable "upgraded" {
  description = "How many shards run next_program"
  type        = number
  default     = 0
}

job "springberry" {
  update {
    min_healthy_time = "3s"
    healthy_deadline = "1m"
    auto_revert      = true
  }

  dynamic "group" {
    for_each = range(var.shards)
    iterator = shard
    labels   = ["shard-${shard.value}"]

    content {
      dynamic "constraint" {
        for_each = length(var.nodes) > 0 ? [element(var.nodes, shard.value)] : []
        content {
          attribute = "${node.unique.name}"
          value     = constraint.value
        }
      }

      network {
        port "game" {
          static = var.first_port + shard.value
        }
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
        name     = "springberry"
        port     = "game"
        tags     = ["shard-${shard.value}"]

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
        tags     = ["shard-${shard.value}"]

        # A full disk makes a shard unready, but only a stuck one is helped by a restart.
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

        config {
          command = shard.value < var.upgraded ? var.next_program : var.program
          args = concat([
            "serve",
            "--db", "${var.data}/shard-${shard.value}.db",
            "--listen", "${NOMAD_ADDR_game}",
            "--monitor", "${NOMAD_ADDR_monitor}",
          ], [for key, value in var.settings : "--${key}=${value}"])
        }

        resources {
          cpu    = 1000
          memory = 512 # 256 of it for the events of clients that fall behind
        }
      }
    }
  }
}
