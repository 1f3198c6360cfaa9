package dev.askjdbc.agent.meaning.knowledge;

/**
 * A query that somebody has vouched for, with its values filled in.
 *
 * @param drafted the same with its period markers
 * @param source who or what vouches for it, for the answer's notes
 */
public record VerifiedQuery(String sql, String drafted, String source) {}
