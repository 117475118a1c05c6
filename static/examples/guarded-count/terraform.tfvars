# With any replicas, the count waits for the key in every version.
# replicas = "2"
