package dev.wardroom.contracts.host;

public enum SignInState {
    SIGNED_IN,
    SIGNED_OUT,
    UNKNOWN
}
