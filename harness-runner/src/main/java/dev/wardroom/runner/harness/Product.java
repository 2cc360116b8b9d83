package dev.wardroom.runner.harness;

import java.util.List;

/**
 * @param signInCheck arguments with which the CLI exits with 0 if it is signed in, and with 1 if it is not. Without any,
 *     it is asked over its protocol
 */
public record Product(
        String name, String executable, String npmPackage, String signInCommand, List<String> signInCheck) {}
